import csv

with open("teas.csv") as file:
    longest = max(int(row["minutes"]) for row in csv.DictReader(file))
