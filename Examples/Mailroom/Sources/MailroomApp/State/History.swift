import ReMVVM

/// The edits that can be undone, and the undos that can be redone. The next of each is last.
struct History {
  static let limit = 100

  var done = Entities<Edit>()
  var undone = Entities<Edit>()

  mutating func record(_ edit: Edit) {
    done.append(edit)
    undone = Entities()
    if done.count > Self.limit { done.remove(at: 0) }
  }

  mutating func update(_ edit: Edit) {
    done[id: edit.id]?.inverse = edit.inverse
    undone[id: edit.id]?.inverse = edit.inverse
  }

  mutating func remove(id: Edit.ID) {
    done.remove(id: id)
    undone.remove(id: id)
  }
}
