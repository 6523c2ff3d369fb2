- name: Restart
  hosts: web
  tasks:
    - { import_tasks: mark.yml, vars: { mark: began } }
    - { name: Reload nginx, command: 'true' }
    - { name: Only on Windows, file: { path: '{{ marks }}/never', state: touch }, when: false }
    - { import_tasks: mark.yml, vars: { mark: end } }
