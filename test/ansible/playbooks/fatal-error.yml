- name: Restart
  hosts: web
  tasks:
    - { import_tasks: mark.yml, vars: { mark: began } }
    - { name: Reload, raw: 'true', notify: No such handler }
    - { import_tasks: mark.yml, vars: { mark: end } }
