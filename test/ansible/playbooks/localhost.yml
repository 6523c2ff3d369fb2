- name: Purge
  hosts: localhost
  tasks:
    - { import_tasks: mark.yml, vars: { mark: began } }
    - { import_tasks: mark.yml, vars: { mark: end } }
