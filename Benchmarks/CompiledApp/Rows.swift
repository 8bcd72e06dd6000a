// What both versions of the app share. The `app-compile` workload compiles it with one of the other two files.

public struct Message: Identifiable, Equatable {
  public let id: Int
  public var subject: String
  public var date: Double
  public var isRead: Bool
}

public struct Contact: Identifiable, Equatable {
  public let id: String
  public var name: String
  public var isFavourite: Bool
}

public struct Expense: Identifiable, Equatable {
  public let id: Int
  public var category: String
  public var cents: Int
}

public struct Reminder: Identifiable, Equatable {
  public let id: Int
  public var title: String
  public var priority: Int
  public var isDone: Bool
}

public struct ReminderRow: Identifiable, Equatable {
  public let id: Int
  public let text: String
}
