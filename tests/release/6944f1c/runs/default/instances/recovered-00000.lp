Minimize
 obj: + 1236 rent_site0 + 1544 rent_site1 + 1680 rent_site2 + 519 supply_site0_shop0 + 579 supply_site0_shop1 + 265 supply_site0_shop2 + 241 supply_site0_shop3 + 163 supply_site0_shop4
   + 231 supply_site0_shop5 + 299 supply_site1_shop0 + 398 supply_site1_shop1 + 459 supply_site1_shop2 + 450 supply_site1_shop3 + 153 supply_site1_shop4 + 217 supply_site1_shop5 + 934 supply_site2_shop0
   + 345 supply_site2_shop1 + 268 supply_site2_shop2 + 441 supply_site2_shop3 + 249 supply_site2_shop4 + 168 supply_site2_shop5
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
 room_site0: - 84 rent_site0 + 39 supply_site0_shop0 + 31 supply_site0_shop1 + 36 supply_site0_shop2 + 29 supply_site0_shop3 + 11 supply_site0_shop4 + 12 supply_site0_shop5 <= 0
 room_site1: - 161 rent_site1 + 39 supply_site1_shop0 + 31 supply_site1_shop1 + 36 supply_site1_shop2 + 29 supply_site1_shop3 + 11 supply_site1_shop4 + 12 supply_site1_shop5 <= 0
 room_site2: - 195 rent_site2 + 39 supply_site2_shop0 + 31 supply_site2_shop1 + 36 supply_site2_shop2 + 29 supply_site2_shop3 + 11 supply_site2_shop4 + 12 supply_site2_shop5 <= 0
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
