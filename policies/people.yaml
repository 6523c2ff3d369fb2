# yaml-language-server: $schema=../schemas/rulebook.schema.json
# People are known by numeric Telegram id, never by username. /whoami tells anyone their id.
# A person with no id works in the demo only, so a fresh install admits nobody. To admit someone:
#   engineer1: { telegram: 123456789, roles: [engineer] }

roles:
  junior: {}
  engineer: {}
  senior: { can: [approve, cancel, pause] }
  security: { can: [audit, pause] }
  platform: { can: [audit, pause, resume, operate] }

people:
  junior1: { roles: [junior] }
  engineer1: { roles: [engineer] }
  senior1: { roles: [senior] }
  senior2: { roles: [senior] }
  security1: { roles: [security] }
  platform1: { roles: [platform] }

# Groups in which the bot answers. Private chats with the people above always work.
# chats:
#   ops: { telegram: -1001234567890 }
