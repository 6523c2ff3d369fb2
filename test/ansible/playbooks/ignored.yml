- name: Restart
  hosts: web
  tasks:
    - { import_tasks: mark.yml, vars: { mark: began } }
    - { name: Probe, fail: { msg: no matter }, ignore_errors: true }
    - { name: Check, fail: { msg: port 80 is taken }, when: inventory_hostname in broken }
    - { import_tasks: mark.yml, vars: { mark: end } }
