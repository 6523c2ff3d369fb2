- name: Restart
  hosts: web
  tasks:
    - { import_tasks: mark.yml, vars: { mark: began } }
    - { name: Configure, raw: 'true', notify: Check }
  handlers:
    - { name: Check, fail: { msg: port 80 is taken }, when: inventory_hostname in broken }
  post_tasks:
    - { import_tasks: mark.yml, vars: { mark: end } }
