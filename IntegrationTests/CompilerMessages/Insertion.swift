import ReMVVMSync

// Without `confirm`, the server's id would be ignored.
// expected-error@+1 {{does not conform}}
struct AddRow: Insertion {  // expected-error {{An insertion needs `confirm(_:in:)`}}
  var id = "temporary"
  func apply(to rows: inout [String]) { rows.append(id) }
}
