roles:
  helpdesk: {}
  technician: { can: [cancel, pause] }
  network: { can: [approve, cancel, pause, resume] }

people:
  helpdesk1: { roles: [helpdesk] }
  technician1: { roles: [technician] }
  network1: { roles: [network] }
