.PHONY: test
test:
	cargo test --features lab
