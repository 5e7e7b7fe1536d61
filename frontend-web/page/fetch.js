// Downloads, within a limit.

/** The most that is downloaded, or dropped on the page at one time. */
export const BYTES_MAX = 256 << 20;
export const TOO_LARGE = `it is larger than the limit of ${BYTES_MAX >> 20} MiB`;

/**
 * @param {URL} url
 * @param {RequestInit} options
 * @param {(length: number) => void} onProgress is told how many bytes have come.
 */
export async function fetchBytes(url, options, onProgress) {
  /** @param {string} cause */
  const failure = (cause) => new Error(`${url}: ${cause}`);
  const unreachable = () => {
    throw failure(
      "it cannot be fetched; its host may be down, may redirect, or may not allow other sites to read it",
    );
  };
  const response = await fetch(url, options).catch(unreachable);
  if (!response.ok || response.body === null) {
    throw failure(`its host has answered ${response.status}`);
  }
  const reader = response.body.getReader();
  const claimedLength = Number(response.headers.get("Content-Length")) || 0;
  const parts = [];
  let length = 0;
  while (Math.max(length, claimedLength) <= BYTES_MAX) {
    const { value } = await reader.read().catch(unreachable);
    if (value === undefined) {
      return new Uint8Array(await new Blob(parts).arrayBuffer());
    }
    parts.push(value);
    length += value.length;
    onProgress(length);
  }
  await reader.cancel();
  throw failure(TOO_LARGE);
}
