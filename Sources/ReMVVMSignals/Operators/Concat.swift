extension SignalProtocol where Failure == Never {
  /// Runs `next` once this signal has finished. However many are joined, the stack stays flat.
  public func concat(_ next: some SignalProtocol<Value, Never>) -> StreamSignal<Value> {
    AnySignal(SignalTree(stream, next.stream))
  }
}

extension SignalProtocol {
  /// Runs `next` once this signal has finished without failing. However many are joined, the stack stays flat.
  @_disfavoredOverload
  public func concat<Next: SignalProtocol>(_ next: Next) -> PullSignal<Value> where Next.Value == Value {
    AnySignal(SignalTree(asPull, next.asPull))
  }
}

/// Signals that run one after another, as a tree that is walked, and freed, without recursion.
@usableFromInline final class SignalTree<Value, Failure: Error> {
  enum Content {
    case signal(AnySignal<Value, Failure>)
    case deferred(@MainActor () -> AnySignal<Value, Failure>)
    case parts
  }

  let content: Content
  /// The first to run is last.
  private(set) var parts: [SignalTree] = []

  init(_ content: Content) {
    self.content = content
  }

  @MainActor init(_ first: AnySignal<Value, Failure>, _ second: AnySignal<Value, Failure>) {
    content = .parts
    parts = [second.asTree, first.asTree]
  }

  deinit {
    while var part = parts.popLast() {
      if isKnownUniquelyReferenced(&part) { parts += exchange(&part.parts, with: []) }
    }
  }
}

extension AnySignal {
  init(_ tree: SignalTree<Value, Failure>) {
    self.init { sink in
      var ahead = [tree]
      let trampoline = Trampoline()
      @MainActor func runNext() {
        while !sink.scope.isEnded, let next = ahead.popLast() {
          switch next.content {
          case .parts:
            ahead += next.parts
          case .deferred(let make):
            ahead.append(make().asTree)
          case .signal(let signal):
            signal.subscribe(in: sink.scope, sink.receive) { $0 == nil ? trampoline.run(runNext) : sink.finish($0) }
            return
          }
        }
        sink.finish(nil)
      }
      trampoline.run(runNext)
    }
    self.tree = tree
  }

  fileprivate var asTree: SignalTree<Value, Failure> { tree ?? SignalTree(.signal(self)) }
}
