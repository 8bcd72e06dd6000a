import ReMVVM

private struct Post: Identifiable, Equatable {
  let id: Int
  var likes = 0
}

/// `select(id:)` is inlined here, so nothing refers to its file, and it needs a conformance of `Entities` at run time.
@main enum SelectRow {
  @MainActor static func main() {
    let posts = ValueSignal(Entities([Post(id: 1)]))
    let post = posts.select(id: 1)
    posts.value[id: 1]?.likes = 2
    precondition(post.value?.likes == 2)
    print("ok")
  }
}
