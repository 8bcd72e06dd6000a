/// Lets a test count how often a message's status is read or compared. A release build does nothing here.
enum Probe {
  @TaskLocal static var onRead: (@Sendable () -> Void)?

  static func messageWasRead() {
    #if DEBUG
      onRead?()
    #endif
  }
}
