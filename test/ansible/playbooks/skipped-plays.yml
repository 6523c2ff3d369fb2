- name: Tell the chat
  hosts: localhost
  tasks:
    - { name: Stop nginx, raw: 'true' }
- name: Drain
  hosts: balancers
  tasks:
    - { name: Stop nginx, raw: 'true' }
- name: Restart
  hosts: web
  tasks:
    - { import_tasks: mark.yml, vars: { mark: began } }
    - { import_tasks: mark.yml, vars: { mark: end } }
