- name: Restart
  hosts: web
  ignore_unreachable: true
  tasks:
    - { import_tasks: mark.yml, vars: { mark: began } }
    - { import_tasks: mark.yml, vars: { mark: end } }
