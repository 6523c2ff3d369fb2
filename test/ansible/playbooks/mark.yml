# The marks are what the bot's results are compared with.
- name: Mark {{ mark }}
  raw: touch {{ marks }}/{{ inventory_hostname }}.{{ mark }}
  changed_when: false
  check_mode: false
