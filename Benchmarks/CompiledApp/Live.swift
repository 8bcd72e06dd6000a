import ReMVVM

public struct AppState {
  public var messages: Entities<Message>
  public var contacts: Entities<Contact>
  public var expenses: Entities<Expense>
  public var reminders: Entities<Reminder>
}

@MainActor public func showLists(of store: Store<AppState>, in lifetime: Lifetime, _ show: @escaping (Any) -> Void) {
  store.select(\.messages).filterRows { !$0.isRead }.sortRows { $0.date > $1.date }
    .groupRows { Int($0.date / 86_400) }.subscribe(in: lifetime) { show($0) }
  store.select(\.contacts).filterRows { $0.isFavourite }.sortRows { $0.name < $1.name }
    .firstRows(10).subscribe(in: lifetime) { show($0) }
  store.select(\.expenses).filterRows { $0.cents > 0 }
    .countRows { $0.category }.subscribe(in: lifetime) { show($0) }
  store.select(\.reminders).filterRows { !$0.isDone }.sortRows { $0.priority > $1.priority }
    .mapRows { ReminderRow(id: $0.id, text: $0.title) }.changes().subscribe(in: lifetime) { show($0) }
}
