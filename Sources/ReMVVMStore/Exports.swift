@_exported import ReMVVMLists
