// localStorage, which a browser may have filled up or switched off.

export const TAPS = "teamgen:tap:";
export const COPIES = "teamgen:copy:";

export function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function remove(key) {
  try {
    localStorage.removeItem(key);
  } catch {
    // Nothing was stored, then.
  }
}

export function keys(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

// Takes the players' names off the phone once its link is dead. Unsent taps stay.
export function forgetLink(link) {
  for (const key of keys(COPIES)) {
    if (read(key)?.link === link) remove(key);
  }
}

// Plain HTTP has no crypto.randomUUID.
export const newId = () => Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
