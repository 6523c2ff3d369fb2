- name: Prepare
  hosts: web
  tasks:
    - { import_tasks: mark.yml, vars: { mark: began } }
    - { name: Check, fail: { msg: port 80 is taken }, when: inventory_hostname in broken }
- name: Restart
  hosts: web
  tasks:
    - { name: Stop nginx, raw: 'true' }
    - { import_tasks: mark.yml, vars: { mark: end } }
