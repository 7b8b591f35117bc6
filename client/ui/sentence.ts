/** Reasons and problems are written as clauses, so that they also fit inside other text. */
export function sentence(clause: string): string {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;
}
