/// An action that changes a server's data. It shows at once, is saved, is sent in order, and is taken back if it is refused.
///
///     struct MarkRead: Mutation {
///       let id: Message.ID
///       func apply(to mailbox: inout Mailbox) { mailbox.messages[id: id]?.isRead = true }
///     }
///
/// Name it to an ``Outbox``, and dispatch it like any action. The app's own reducers see it before it is applied.
public protocol Mutation<Value>: StoreAction, Codable {
  /// What the ``Synced`` holds.
  associatedtype Value
  /// What the server answers.
  associatedtype Reply = Void

  /// Guesses what the server will do. It runs again whenever the data under it changes, so ids and dates are properties.
  func apply(to value: inout Value)

  /// Puts the server's answer into the confirmed data, in place of the guess. By default it calls ``apply(to:)``.
  func confirm(_ reply: Reply, in value: inout Value)

  /// How long it is held back, so that Undo costs no request. Later changes wait behind it. By default it is zero.
  var sendDelay: Duration { get }
}

extension Mutation {
  /// Makes the guess true.
  public func confirm(_ reply: Reply, in value: inout Value) { apply(to: &value) }

  /// No delay.
  public var sendDelay: Duration { .zero }
}

/// A mutation that makes a row, to which the server may give another id.
///
///     struct AddFolder: Insertion {
///       var id = UUID().uuidString
///       let name: String
///       func apply(to mailbox: inout Mailbox) { mailbox.folders.append(Folder(id: id, name: name)) }
///       func confirm(_ folder: Folder, in mailbox: inout Mailbox) { mailbox.folders.upsert(folder) }
///     }
///
/// The server's id replaces the temporary one in this change before it is confirmed, and in every later change. If it is
/// refused or discarded, so are the waiting changes that hold its id.
public protocol Insertion<Value>: Mutation {
  /// The type of the row's id.
  associatedtype ID: Codable & Hashable

  /// The row's temporary id. It is found in other changes by its value, so it must be random: a `UUID`, or a large
  /// negative number.
  var id: ID { get }

  /// The server's id for the row. It comes for free if the reply is that id, the row, or `Void`.
  func id(in reply: Reply) -> ID
}

extension Insertion {
  /// With the default, the reply would be taken for `Void`, and its id ignored.
  @available(*, unavailable, message: "An insertion needs `confirm(_:in:)`, which takes the server's row or its id.")
  public func confirm(_ reply: Reply, in value: inout Value) {}
}

extension Insertion where Reply == ID {
  /// The reply itself.
  public func id(in reply: Reply) -> ID { reply }
}

extension Insertion where Reply: Identifiable, Reply.ID == ID {
  /// The id of the row that the server has answered with.
  public func id(in reply: Reply) -> ID { reply.id }
}

extension Insertion where Reply == Void {
  /// The app's own id, which the server keeps.
  public func id(in reply: Reply) -> ID { id }
}
