environments:
  qa: { production: false, inventory: QA, phrases: [куа], roles: [ops] }
  staging: { production: false, inventory: Staging, phrases: [stage, стейдж], roles: [ops] }
  prod-eu: { inventory: Production EU, phrases: [eu, европа], roles: [ops] }
  prod-us: { inventory: Production US, phrases: [us prod, штаты], roles: [ops] }
roles: { ops: {} }
people: { ops1: { roles: [ops] } }
