- name: Restart
  hosts: web
  any_errors_fatal: true
  tasks:
    - { import_tasks: mark.yml, vars: { mark: began } }
    - block:
        - { name: Check, fail: { msg: port 80 is taken }, when: inventory_hostname in broken }
        - { name: Stop nginx, raw: 'true' }
      always:
        - { name: Clean up, raw: 'true' }
- name: Announce
  hosts: web
  tasks:
    - { import_tasks: mark.yml, vars: { mark: end } }
