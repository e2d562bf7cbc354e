import { lstatSync, type Stats, statfsSync } from 'node:fs';

/** Linux's numbers for NFS, SMB in its three forms, 9P, AFS and Ceph. */
const NETWORK_TYPES = new Set([0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x01021997, 0x5346414f, 0x00c36400]);

/** The system hears nothing of what other computers change there. */
export function isNetworkFolder(folder: string, platform = process.platform): boolean {
  if (platform === 'win32') return /^\\\\[^?.]/.test(folder);
  try {
    return platform === 'linux' && NETWORK_TYPES.has(statfsSync(folder).type >>> 0);
  } catch {
    return false;
  }
}

/** The same for a file after a rename. An inode number alone is soon used again for another file. */
export function identityOf(
  path: string | Buffer,
  { ino, birthtimeMs }: Pick<Stats, 'ino' | 'birthtimeMs'>,
): number {
  // NTFS puts a count of reuses above the file's number, and a plain number then loses the digits that differ.
  const number = ino < 2 ** 48 ? ino : Number(lstatSync(path, { bigint: true }).ino % 2n ** 48n);
  return number + birthtimeMs;
}
