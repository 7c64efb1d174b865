package diag

// BadSettings is the one code that is about heat-ls rather than Heat.
var BadSettings = define("bad-settings", Error, "The settings file .heat-ls.yaml has a mistake.")
