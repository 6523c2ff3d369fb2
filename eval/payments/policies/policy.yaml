environments:
  test: { production: false, inventory: Test, phrases: [тест], roles: [ops] }
  preprod: { production: false, inventory: Preprod, phrases: [препрод, pp], roles: [ops] }
  production: { inventory: Production, phrases: [prod, прод], roles: [ops] }
roles: { ops: {} }
people: { ops1: { roles: [ops] } }
