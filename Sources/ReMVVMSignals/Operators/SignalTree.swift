/// Signals that were concatenated, or merged, two at a time. It is walked and deallocated in a loop, so joining any number
/// of them adds only one level to the stack.
@usableFromInline final class SignalTree<Value, Failure: Error> {
  enum Kind {
    case concat
    case merge
  }

  enum Content {
    case signal(AnySignal<Value, Failure>)
    /// Only in a concatenation.
    case deferred(@MainActor () -> AnySignal<Value, Failure>)
    case parts
  }

  let kind: Kind
  let content: Content
  /// Trees of the same kind. The first to run is last.
  private(set) var parts: [SignalTree]

  init(_ kind: Kind, _ content: Content, parts: [SignalTree] = []) {
    self.kind = kind
    self.content = content
    self.parts = parts
  }

  deinit {
    releaseWithoutRecursion(exchange(&parts, with: [])) { $0.parts }
  }

  /// The signals in order.
  var signals: [AnySignal<Value, Failure>] {
    var signals: [AnySignal<Value, Failure>] = []
    var pending = [self]
    while let tree = pending.popLast() {
      if case .signal(let signal) = tree.content { signals.append(signal) } else { pending += tree.parts }
    }
    return signals
  }
}

extension AnySignal {
  typealias Tree = SignalTree<Value, Failure>

  init(_ tree: Tree, over inputs: Nesting = Nesting()) {
    self.init(over: inputs) { sink in
      switch tree.kind {
      case .concat: Self.runInOrder(tree, into: sink)
      case .merge: AnySignal<AnySignal, Failure>.sequence(tree.signals).flattened(.merge) { $0 }.connect(sink)
      }
    }
    // An anchored signal must retain its inputs through the anchor alone.
    if nesting.levels > 0 { self.tree = tree }
  }

  func joined(with other: AnySignal, as kind: Tree.Kind) -> AnySignal {
    let tree = Tree(kind, .parts, parts: [other.tree(for: kind), tree(for: kind)])
    return AnySignal(tree, over: nestingOfLeaves(for: kind).joined(with: other.nestingOfLeaves(for: kind)))
  }

  private func tree(for kind: Tree.Kind) -> Tree {
    if let tree, tree.kind == kind { tree } else { Tree(kind, .signal(self)) }
  }

  private func nestingOfLeaves(for kind: Tree.Kind) -> Nesting {
    var leaves = nesting
    if tree?.kind == kind { leaves.levels -= 1 }
    return leaves
  }

  private static func runInOrder(_ tree: Tree, into sink: Sink<Value, Failure>) {
    var ahead = [tree]
    let trampoline = ReentrancyQueue()
    @MainActor func runNext() {
      while !sink.scope.isEnded, let next = ahead.popLast() {
        switch next.content {
        case .parts:
          ahead += next.parts
        case .deferred(let make):
          let made = make()
          ahead.append(made.tree(for: .concat))
        case .signal(let signal):
          signal.subscribe(in: sink.scope, sink.receive) { $0 == nil ? trampoline.run(runNext) : sink.finish($0) }
          return
        }
      }
      sink.finish(nil)
    }
    trampoline.run(runNext)
  }
}
