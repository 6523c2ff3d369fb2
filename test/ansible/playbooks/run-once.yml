- name: Restart
  hosts: web
  tasks:
    - { import_tasks: mark.yml, vars: { mark: began } }
    - { name: Migrate, fail: { msg: the schema is locked }, run_once: true }
    - { import_tasks: mark.yml, vars: { mark: end } }
