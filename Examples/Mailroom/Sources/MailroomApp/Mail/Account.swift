/// One of the user's two mail accounts.
public enum Account: String, CaseIterable, Identifiable, Sendable {
  case personal, work

  /// Its name on the server and on the disk.
  public var id: String { rawValue }
  /// What the user calls it.
  public var name: String { self == .personal ? "Personal" : "Work" }
}
