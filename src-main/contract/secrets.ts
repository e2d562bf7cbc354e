/** Why a file that seems to hold passwords, keys or recovery codes was not read. */
export const SECRETS_REASON =
  'It seems to hold passwords, keys or recovery codes. To search it anyway: dowser config allow <file>';

/** Such a file is read once it is among the settings' `readAnyway`. */
export function isSecretsReason(reason: string | null): boolean {
  return reason === SECRETS_REASON;
}
