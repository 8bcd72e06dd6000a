/// Uses each feature with plain, unannotated types, as an app in any language mode would.
@main enum Tour {
  @MainActor static func main() async {
    await storeTour()
    await signalsTour()
    listsTour()
    await viewModelsTour()
    await navigationTour()
    await screenTour()
    await persistenceTour()
    await syncTour()
    await inspectorTour()
    print("ok")
  }
}
