Minimize
 obj: + 1644 rent_site0 + 1696 rent_site1 + 1680 rent_site2 + 129 supply_site0_shop0 + 467 supply_site0_shop1 + 215 supply_site0_shop2 + 253 supply_site0_shop3 + 582 supply_site0_shop4
   + 405 supply_site0_shop5 + 69 supply_site1_shop0 + 386 supply_site1_shop1 + 53 supply_site1_shop2 + 497 supply_site1_shop3 + 719 supply_site1_shop4 + 580 supply_site1_shop5 + 175 supply_site2_shop0
   + 243 supply_site2_shop1 + 249 supply_site2_shop2 + 885 supply_site2_shop3 + 692 supply_site2_shop4 + 912 supply_site2_shop5
Subject To
 rented_site0_shop0: - 1 rent_site0 + 1 supply_site0_shop0 <= 0
 rented_site0_shop1: - 1 rent_site0 + 1 supply_site0_shop1 <= 0
 rented_site0_shop2: - 1 rent_site0 + 1 supply_site0_shop2 <= 0
 rented_site0_shop3: - 1 rent_site0 + 1 supply_site0_shop3 <= 0
 rented_site0_shop4: - 1 rent_site0 + 1 supply_site0_shop4 <= 0
 rented_site0_shop5: - 1 rent_site0 + 1 supply_site0_shop5 <= 0
 rented_site1_shop0: - 1 rent_site1 + 1 supply_site1_shop0 <= 0
 rented_site1_shop1: - 1 rent_site1 + 1 supply_site1_shop1 <= 0
 rented_site1_shop2: - 1 rent_site1 + 1 supply_site1_shop2 <= 0
 rented_site1_shop3: - 1 rent_site1 + 1 supply_site1_shop3 <= 0
 rented_site1_shop4: - 1 rent_site1 + 1 supply_site1_shop4 <= 0
 rented_site1_shop5: - 1 rent_site1 + 1 supply_site1_shop5 <= 0
 rented_site2_shop0: - 1 rent_site2 + 1 supply_site2_shop0 <= 0
 rented_site2_shop1: - 1 rent_site2 + 1 supply_site2_shop1 <= 0
 rented_site2_shop2: - 1 rent_site2 + 1 supply_site2_shop2 <= 0
 rented_site2_shop3: - 1 rent_site2 + 1 supply_site2_shop3 <= 0
 rented_site2_shop4: - 1 rent_site2 + 1 supply_site2_shop4 <= 0
 rented_site2_shop5: - 1 rent_site2 + 1 supply_site2_shop5 <= 0
 room_site0: - 186 rent_site0 + 11 supply_site0_shop0 + 30 supply_site0_shop1 + 11 supply_site0_shop2 + 31 supply_site0_shop3 + 54 supply_site0_shop4 + 45 supply_site0_shop5 <= 0
 room_site1: - 199 rent_site1 + 11 supply_site1_shop0 + 30 supply_site1_shop1 + 11 supply_site1_shop2 + 31 supply_site1_shop3 + 54 supply_site1_shop4 + 45 supply_site1_shop5 <= 0
 room_site2: - 195 rent_site2 + 11 supply_site2_shop0 + 30 supply_site2_shop1 + 11 supply_site2_shop2 + 31 supply_site2_shop3 + 54 supply_site2_shop4 + 45 supply_site2_shop5 <= 0
 served_shop0: + 1 supply_site0_shop0 + 1 supply_site1_shop0 + 1 supply_site2_shop0 = 1
 served_shop1: + 1 supply_site0_shop1 + 1 supply_site1_shop1 + 1 supply_site2_shop1 = 1
 served_shop2: + 1 supply_site0_shop2 + 1 supply_site1_shop2 + 1 supply_site2_shop2 = 1
 served_shop3: + 1 supply_site0_shop3 + 1 supply_site1_shop3 + 1 supply_site2_shop3 = 1
 served_shop4: + 1 supply_site0_shop4 + 1 supply_site1_shop4 + 1 supply_site2_shop4 = 1
 served_shop5: + 1 supply_site0_shop5 + 1 supply_site1_shop5 + 1 supply_site2_shop5 = 1
Bounds
Binaries
 rent_site0
 rent_site1
 rent_site2
 supply_site0_shop0
 supply_site0_shop1
 supply_site0_shop2
 supply_site0_shop3
 supply_site0_shop4
 supply_site0_shop5
 supply_site1_shop0
 supply_site1_shop1
 supply_site1_shop2
 supply_site1_shop3
 supply_site1_shop4
 supply_site1_shop5
 supply_site2_shop0
 supply_site2_shop1
 supply_site2_shop2
 supply_site2_shop3
 supply_site2_shop4
 supply_site2_shop5
End
