roles:
  analyst: {}
  data-engineer: {}
  sre: { can: [approve, cancel, pause, resume] }

people:
  analyst1: { roles: [analyst] }
  engineer1: { roles: [data-engineer] }
  sre1: { roles: [sre, data-engineer] }
