"""Reading a status: `places` finds where one is stated, `claims` what each line says, and `reading` settles it."""
