package yaql

type object any

type unsupported struct{}
