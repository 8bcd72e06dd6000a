/// What ``Persistence/load(ifDamaged:)`` does if the saved data is empty, damaged or not saved state at all.
///
/// No policy touches data that may be read later: on a locked device, from a newer app, over the size limit, or waiting
/// for a migration that fails. Data that no longer fits its type counts as damaged, so recover only what the app can fetch
/// again. Data that is given up is kept in a backup, and `onError` receives its location.
public enum DamagePolicy: Sendable {
  /// Throws, and leaves the data alone. Nothing is saved until a load succeeds.
  case fail
  /// Gives each unreadable slice its initial value, and loads the others. If none can be read, it starts afresh.
  case keepReadableSlices
  /// Starts with the initial state. It suits slices that make no sense without each other.
  case startAfresh
}
