/// Calls `body` with what `make` returns, keeping a large value off the stack.
///
/// Each middleware's state lives until the whole rest of the chain has returned, and a phone's stack is small.
@MainActor @inlinable func withValueOffStack<Value>(_ make: @autoclosure () -> Value, to body: (Value) -> Void) {
  if MemoryLayout<Value>.size <= 1024 { onStack(make, body) } else { onHeap(make)(body) }
}

/// A function of its own, because a function claims the stack for all its branches.
@MainActor @inlinable func onStack<Value>(_ make: () -> Value, _ body: (Value) -> Void) { body(make()) }

/// A closure passes what it has captured by address, even in a debug build.
@MainActor @inlinable func onHeap<Value>(_ make: () -> Value) -> ((Value) -> Void) -> Void {
  let value = make()
  return { body in body(value) }
}
