- name: Restart
  hosts: web
  any_errors_fatal: true
  tasks:
    - { import_tasks: mark.yml, vars: { mark: began } }
    - { name: Stop nginx, raw: 'true' }
    - { name: Check, fail: { msg: port 80 is taken }, when: inventory_hostname in broken }
    - { import_tasks: mark.yml, vars: { mark: end } }
