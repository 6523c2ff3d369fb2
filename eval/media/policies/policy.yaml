environments:
  dev: { production: false, inventory: Media dev, phrases: [дев], roles: [platform] }
  staging: { production: false, inventory: Media staging, phrases: [stage, стейдж], roles: [platform] }
  production: { inventory: Media production, phrases: [prod, прод], roles: [platform] }
roles: { platform: {} }
people: { ops1: { roles: [platform] } }
