/**
 * A school's or a company's network often sets NODE_EXTRA_CA_CERTS. Reading those certificates then doubles the cost of
 * starting Node, which the tests do about a thousand times. Only npm needs them, so only npm gets the variable.
 */
export function keepCertificatesForNpm(): void {
  const { env } = process;
  if (env.NODE_EXTRA_CA_CERTS) env.WIREWALK_NPM_CA_CERTS = env.NODE_EXTRA_CA_CERTS;
  delete env.NODE_EXTRA_CA_CERTS;
}

/** The variables to add for a command that may reach npm's registry. */
export const CERTIFICATES = { NODE_EXTRA_CA_CERTS: process.env.WIREWALK_NPM_CA_CERTS };
