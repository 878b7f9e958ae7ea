"""Reading a status. `layouts` finds where one is stated, `claims` what each line says, and `reading` the whole."""
