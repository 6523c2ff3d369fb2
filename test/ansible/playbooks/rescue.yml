- name: Restart
  hosts: web
  tasks:
    - { import_tasks: mark.yml, vars: { mark: began } }
    - block:
        - { name: Download, fail: { msg: the mirror is down }, when: inventory_hostname != 'stg-web-04' }
      rescue:
        - { name: Roll back, fail: { msg: nothing to roll back to }, when: inventory_hostname in broken }
    - { import_tasks: mark.yml, vars: { mark: end } }
