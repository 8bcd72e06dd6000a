/// What a ``Persistence`` does when it finds the saved data empty, damaged or not saved state at all.
///
/// No policy touches data that may be read later: on a locked device, from a newer app, over the size limit, or waiting
/// for a migration that fails. Data that no longer fits its type counts as damaged. Data that is given up is kept in a
/// backup, and `onError` receives its location.
///
/// If damage shows only after a load has succeeded, both recovering policies back the storage up and write it anew from
/// the state.
public enum DamagePolicy: Sendable {
  /// Throws, and leaves the data alone. Nothing is saved over it.
  case fail
  /// Loads all that can be read. It leaves out each row of a list that cannot be, and resets any other such slice.
  case keepReadableSlices
  /// Starts with the initial state. It suits slices that make no sense without each other.
  case startAfresh
}
