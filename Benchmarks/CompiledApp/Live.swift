import ReMVVM

package struct AppState {
  package var messages: Entities<Message>
  package var contacts: Entities<Contact>
  package var expenses: Entities<Expense>
  package var reminders: Entities<Reminder>
}

@MainActor package func showLists(of store: Store<AppState>, in lifetime: Lifetime, _ show: @escaping (Any) -> Void) {
  store.select(\.messages).filterRows { !$0.isRead }.sortRows { $0.date > $1.date }
    .groupRows { Int($0.date / 86_400) }.subscribe(in: lifetime) { show($0) }
  store.select(\.contacts).filterRows { $0.isFavourite }.sortRows { $0.name < $1.name }
    .firstRows(10).subscribe(in: lifetime) { show($0) }
  store.select(\.expenses).filterRows { $0.cents > 0 }
    .countRows { $0.category }.subscribe(in: lifetime) { show($0) }
  store.select(\.reminders).filterRows { !$0.isDone }.sortRows { $0.priority > $1.priority }
    .mapRows { ReminderRow(id: $0.id, text: $0.title) }.changes().subscribe(in: lifetime) { show($0) }
}
