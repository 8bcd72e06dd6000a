package struct AppState {
  package var messages: [Message]
  package var contacts: [Contact]
  package var expenses: [Expense]
  package var reminders: [Reminder]
}

package func showLists(of state: AppState, _ show: (Any) -> Void) {
  let unread = state.messages.filter { !$0.isRead }.sorted { $0.date > $1.date }
  show(Dictionary(grouping: unread) { Int($0.date / 86_400) })
  show(Array(state.contacts.filter { $0.isFavourite }.sorted { $0.name < $1.name }.prefix(10)))
  show(Dictionary(state.expenses.filter { $0.cents > 0 }.map { ($0.category, 1) }, uniquingKeysWith: +))
  let open = state.reminders.filter { !$0.isDone }.sorted { $0.priority > $1.priority }
  show(open.map { ReminderRow(id: $0.id, text: $0.title) })
}
