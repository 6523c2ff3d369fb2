import type { Guard } from './guard.js';

export const awxRole: Guard = ({ rulebook, person, placement: { template } }, facts) => {
  if (!rulebook.settings.awxRoles) return undefined;
  if (person.awx === undefined) return { code: 'awx_role_missing', why: 'no_user_name', template };
  const answer = facts.awxRole ?? 'cannot_tell';
  return answer === 'yes' ? undefined : { code: 'awx_role_missing', why: answer, template };
};
