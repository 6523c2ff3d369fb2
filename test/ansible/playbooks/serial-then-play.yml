- name: Restart
  hosts: web
  serial: 1
  tasks:
    - { import_tasks: mark.yml, vars: { mark: began } }
    - { name: Stop nginx, raw: 'true' }
    - { name: Check, fail: { msg: port 80 is taken }, when: inventory_hostname in broken }
- name: Announce
  hosts: web
  tasks:
    - { import_tasks: mark.yml, vars: { mark: end } }
