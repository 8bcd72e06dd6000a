import Foundation
import ReMVVMInspector

/// The HTML page of a recording. Its properties are embedded as JSON for the page's script.
struct Page: Encodable {
  let title: String
  let isCutOff: Bool
  let header: RecordingHeader
  let entries: [RecordedAction]

  func html() throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    // With no `<` in it, nothing that was recorded can close the script element. The match is on bytes, since
    // a combining mark would hide the `<` from a match on characters.
    let json = try String(decoding: encoder.encode(self), as: UTF8.self)
      .utf8.split(separator: UInt8(ascii: "<"), omittingEmptySubsequences: false).joined(separator: #"\u003c"#.utf8)
    let scripts = [
      PackageResources.snapshots_js, PackageResources.cursor_js, PackageResources.tree_js, PackageResources.page_js,
    ]
    return """
      \(text(PackageResources.page_html))<style>\(text(PackageResources.page_css))</style>
      <script type="application/json" id="recording">\(text(Array(json)))</script>
      <script type="module">\(scripts.map(text).joined())</script>

      """
  }

  private func text(_ bytes: [UInt8]) -> String { String(decoding: bytes, as: UTF8.self) }
}
