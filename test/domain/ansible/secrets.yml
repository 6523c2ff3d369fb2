# Every made-up secret holds "hunter". The commands are stubs that fail, and nothing listens on the port.
- hosts: localhost
  gather_facts: false
  ignore_errors: true
  tasks:
    - name: Long option
      command: mysqldump --user app --password hunter-a shop
    - name: Glued option
      command: mysqldump -h db-01 -u app -phunter-b shop
    - name: Words with spaces and quotes
      command:
        argv: [mysql, --password, "hunter c 'hunter' \"hunter\"", '-phunter hunter', '--password=hunter hunter', shop]
    - name: Curl
      command: curl -sS -u deploy:hunter-d -H "X-Api-Key:hunter-e" -H "Authorization:Bearer hunter-f" http://127.0.0.1:9/health
    - name: Sshpass
      command: sshpass -p hunter-g ssh -p 2222 web-01 uptime
    - name: Other clients
      command: '{{ item }}'
      loop:
        - redis-cli -h cache-01 -a hunter-h ping
        - docker login -u ci -p hunter-i registry-01
    - name: Missing program
      command: absent --token hunter-j --db-password-prod hunter-k
    - name: Shell
      shell: |
        export PGPASSWORD='hunter l hunter'
        mysqldump -u app \
          -phunter-m shop
        curl --user "deploy:hunter-n" \
          --data '{"db_password_prod": "hunter-o"}' http://127.0.0.1:9/
    - name: Environment
      shell: env | grep ^APP_ | sort; exit 1
      environment: { APP_SECRET_PROD: hunter-p, APP_DB_PASS: hunter-q, APP_URL: 'postgres://app:hunter-r@db-01/shop' }
    - name: Uri
      uri:
        url: http://127.0.0.1:9/login?api_key=hunter-s
        headers: { X-Auth-Token: hunter-t }
        body_format: json
        body: { client_secret_v2: hunter-u }
    - name: Loop
      command: mysql --password {{ item.db_password_prod }}
      loop:
        - { name: app, db_password_prod: hunter-v, argv: [sshpass, -p, hunter-w] }
    - name: Pairs
      debug: { msg: set }
      loop: "{{ {'db_password': 'hunter-x'} | dict2items + [{'name': 'API_TOKEN', 'value': 'hunter-y'}] }}"
    - name: Debug
      debug: { var: settings }
    - name: Json in a string
      debug: { msg: '{{ settings | to_json }}' }
    - name: Json in Json in a string
      debug: { msg: "{{ {'body': settings | to_json} | to_json }}" }
    - name: Yaml in a string
      debug: { msg: '{{ settings | to_nice_yaml }}' }
    - name: Repr
      fail: { msg: 'Bad settings: {{ settings }}' }
    - name: Traceback
      command:
        argv: [sh, -c, 'echo "$TEXT" >&2; exit 1']
      environment:
        TEXT: "CalledProcessError: Command '['curl', '-u', 'deploy:hunter-z', 'web-01']' returned 7"
  vars:
    settings:
      db_password_prod: hunter-1
      dbPasswordProd: hunter-2
      ansible_become_pass: hunter 3 hunter
      vault_token_2: 'hunter: 4 "hunter" it''s hunter'
      api_keys: [hunter-5, hunter-6]
      passwords: { app: hunter-7, admin: hunter-8 }
      signing_secret: "hunter-9\nhunter-10\n"
      long_passphrase: hunter hunter hunter hunter hunter hunter hunter hunter hunter hunter hunter hunter hunter hunter hunter
      command: [curl, -u, 'deploy:hunter-11', web-01]
      password_file: /etc/shop/db.txt
      version: 1.4.2
