// What both versions of the app share. The `app-compile` workload compiles it with one of the other two files.
// Nothing is internal, or the optimiser would drop it as unused.

package struct Message: Identifiable, Equatable {
  package let id: Int
  package var subject: String
  package var date: Double
  package var isRead: Bool
}

package struct Contact: Identifiable, Equatable {
  package let id: String
  package var name: String
  package var isFavourite: Bool
}

package struct Expense: Identifiable, Equatable {
  package let id: Int
  package var category: String
  package var cents: Int
}

package struct Reminder: Identifiable, Equatable {
  package let id: Int
  package var title: String
  package var priority: Int
  package var isDone: Bool
}

package struct ReminderRow: Identifiable, Equatable {
  package let id: Int
  package let text: String
}
