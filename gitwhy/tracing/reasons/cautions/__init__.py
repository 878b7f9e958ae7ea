"""The few passages of a file that someone would regret removing. `ranking.cautions_of` finds them."""
