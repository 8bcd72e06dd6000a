import Foundation
import ReMVVMSupport

// The steps in the life of a change. Each is pure, and does nothing for an id that has gone.
extension Synced {
  /// How many replaced ids are remembered, for the screens and routes that still hold them.
  private static var serverIDLimit: Int { 100 }

  /// Shows and queues a copy of `mutation` as it will come back from the disk.
  mutating func add<Change: Mutation<Value>>(
    _ mutation: Change, isInsertion: Bool, prepare: (_ number: Int, Arguments) -> PendingChange
  ) throws {
    var arguments = try Arguments(mutation)
    if !serverIDs.isEmpty {
      if let rowID = (mutation as? any Insertion)?.rowID { forget(temporaryID: rowID) }
      for (old, new) in serverIDs { arguments = arguments.replacing(old, with: new) ?? arguments }
    }
    let copy = try Change(arguments)
    var change: PendingChange
    repeat {
      addCount += 1
      change = prepare(addCount, arguments)
    } while entries.contains(id: change.id)
    change.mutation = copy
    if isInsertion { change.rowID = (copy as? any Insertion)?.rowID }
    entries.append(change)
    show(copy)
  }

  var owner: Arguments? { entries[id: PendingChange.ownerID]?.arguments }

  /// Gives it to the user who is signed in. If it was another's, nothing of theirs is left.
  mutating func claim(for user: Arguments) {
    guard owner != user else { return }
    if owner != nil {
      entries = []
      confirmed = initial
    }
    entries.append(PendingChange(id: PendingChange.ownerID, name: "", arguments: user))
  }

  /// Whether a change holds the id of a row that the server is not going to get.
  func needsMissingRow(_ change: PendingChange) -> Bool { missingRowIDs.contains(where: change.arguments.mentions) }

  /// Decodes the changes that have come from the disk. One that needs the row of an unreadable one is set aside with it.
  @MainActor mutating func restore(with types: MutationTypes) {
    guard entries.contains(where: { $0.mutation == nil && !$0.isNote }) else { return }
    var unreadableRowIDs: [Arguments] = []
    for var change in changes where change.mutation == nil {
      // Another process may have made it before it learnt of the new ids.
      for (old, new) in serverIDs { change.follow(old, to: new) }
      if unreadableRowIDs.contains(where: change.arguments.mentions) {
        change.failure = "it needs the row of a change that cannot be sent"
      } else {
        types.decode(&change)
      }
      if change.mutation == nil, let rowID = change.rowID { unreadableRowIDs.append(rowID) }
      entries.upsert(change)
    }
    replay()
  }

  /// Begins an attempt. The unreadable changes before it could now undo it, except those to rows of their own.
  mutating func begin(_ id: PendingChange.ID, key: UUID) {
    guard let position = entries.index(of: id) else { return }
    entries[position].begin(key: key)
    for change in entries[..<position]
    where change.mutation == nil && !change.isNote && change.rowID == nil && !needsMissingRow(change) {
      entries[id: change.id]?.isOvertaken = true
    }
  }

  /// Puts the server's effect in the place of the guess. Usually they are the same, and nothing is applied again.
  ///
  /// - Parameter overlap: Given where the server's events have come in meanwhile. The reply may be older than they are.
  mutating func confirm<Change: Mutation<Value>>(
    _ id: PendingChange.ID, _ type: Change.Type, with reply: Change.Reply, under overlap: Overlap<Value>?
  ) {
    let hasNewID = (entries[id: id]?.mutation as? any Insertion).map { follow($0, to: reply) } == true
    guard let change = entries[id: id], let mutation = change.mutation as? Change else { return }
    let wasNext = next?.id == id
    entries.remove(id: id)
    // The server may have answered a repeated request from memory.
    if change.attempts > 1 { isInDoubt = true }

    var guess = base
    Misuse.ignoring {
      mutation.apply(to: &guess)
      mutation.confirm(reply, in: &base)
      guard let overlap else { return }
      let last = exchange(&base, with: overlap.repeatEvents { mutation.confirm(reply, in: &$0) })
      if !StoredValues.areSame(last, base) { isInDoubt = true }
    }
    if hasNewID || !wasNext || next == nil || !StoredValues.areSame(guess, base) { replay() }
  }

  /// Takes back a change, and those that need its row.
  mutating func refuse(_ id: PendingChange.ID, because reason: String) {
    for change in withDependents(id) where change.isLive { entries[id: change.id]?.restart(refusal: reason) }
    // The reason is often something that the app does not know yet.
    isInDoubt = true
    replay()
  }

  /// Queues a refused change again, as a new request, with those that were refused for want of its row.
  mutating func retry(_ id: PendingChange.ID) {
    guard entries[id: id]?.status == .refused else { return }
    for var change in withDependents(id) where change.isUnsent {
      change.restart(refusal: nil)
      entries.remove(id: change.id)
      entries.append(change)
    }
    replay()
  }

  mutating func discard(_ id: PendingChange.ID) {
    for change in withDependents(id) {
      entries.remove(id: change.id)
      if !change.isUnsent { isInDoubt = true }
    }
    replay()
  }

  /// The change, and the later ones that hold the id of its row, or of a row that one of those makes.
  func withDependents(_ id: PendingChange.ID) -> [PendingChange] {
    guard let position = entries.index(of: id), !entries[position].isNote else { return [] }
    var found = [entries[position]]
    guard var rowIDs = found[0].rowID.map({ [$0] }) else { return found }
    for change in entries[(position + 1)...]
    where !change.isNote && rowIDs.contains(where: change.arguments.mentions) {
      found.append(change)
      if let rowID = change.rowID { rowIDs.append(rowID) }
    }
    return found
  }

  /// Gives every change the server's id for a row, and returns whether that is another.
  private mutating func follow<Change: Insertion>(_ insertion: Change, to reply: Any) -> Bool {
    guard let reply = reply as? Change.Reply, let old = insertion.rowID,
      let new = try? Arguments(insertion.id(in: reply)), new != old
    else { return false }
    for change in entries where change.arguments.mentions(old) { entries[id: change.id]?.follow(old, to: new) }
    if serverIDs.count >= Self.serverIDLimit, let oldest = entries.first(where: { $0.serverID != nil }) {
      entries.remove(id: oldest.id)
    }
    var note = PendingChange(id: old.text, name: "", arguments: old)
    note.serverID = new
    entries.upsert(note)
    return true
  }

  private mutating func forget(temporaryID: Arguments) {
    if serverIDs.removeValue(forKey: temporaryID) != nil { entries.remove(id: temporaryID.text) }
  }
}

/// The events that wrote to the confirmed data while a request was under way.
struct Overlap<Value> {
  /// Edits the data as it was when the request began, and returns that with the events on top.
  let repeatEvents: (_ edit: (inout Value) -> Void) -> Value
}
