/** The error that `action` throws. */
export function catchError(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error("expected an error; none was thrown");
}
