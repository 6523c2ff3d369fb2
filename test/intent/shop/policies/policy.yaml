environments:
  test: { production: false, inventory: Test, phrases: [тест, тестовый стенд], roles: [ops, support] }
  pre-prod: { production: false, inventory: Pre-production, phrases: [предпрод], roles: [ops] }
  live: { inventory: Live, phrases: [prod, бой, боевой], roles: [ops] }

roles:
  ops: {}
  support: {}

people:
  olga: { telegram: 1, roles: [ops] }
  sam: { telegram: 2, roles: [support] }
