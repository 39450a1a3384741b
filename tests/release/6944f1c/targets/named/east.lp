\* warehouses *\
Minimize
OBJ: 1480 rent_site0 + 1400 rent_site1 + 1432 rent_site2
 + 586 supply_site0_shop0 + 526 supply_site0_shop1 + 523 supply_site0_shop2
 + 231 supply_site0_shop3 + 78 supply_site0_shop4 + 266 supply_site0_shop5
 + 719 supply_site1_shop0 + 819 supply_site1_shop1 + 427 supply_site1_shop2
 + 154 supply_site1_shop3 + 297 supply_site1_shop4 + 934 supply_site1_shop5
 + 376 supply_site2_shop0 + 309 supply_site2_shop1 + 374 supply_site2_shop2
 + 167 supply_site2_shop3 + 68 supply_site2_shop4 + 170 supply_site2_shop5
Subject To
rented_site0_shop0: - rent_site0 + supply_site0_shop0 <= 0
rented_site0_shop1: - rent_site0 + supply_site0_shop1 <= 0
rented_site0_shop2: - rent_site0 + supply_site0_shop2 <= 0
rented_site0_shop3: - rent_site0 + supply_site0_shop3 <= 0
rented_site0_shop4: - rent_site0 + supply_site0_shop4 <= 0
rented_site0_shop5: - rent_site0 + supply_site0_shop5 <= 0
rented_site1_shop0: - rent_site1 + supply_site1_shop0 <= 0
rented_site1_shop1: - rent_site1 + supply_site1_shop1 <= 0
rented_site1_shop2: - rent_site1 + supply_site1_shop2 <= 0
rented_site1_shop3: - rent_site1 + supply_site1_shop3 <= 0
rented_site1_shop4: - rent_site1 + supply_site1_shop4 <= 0
rented_site1_shop5: - rent_site1 + supply_site1_shop5 <= 0
rented_site2_shop0: - rent_site2 + supply_site2_shop0 <= 0
rented_site2_shop1: - rent_site2 + supply_site2_shop1 <= 0
rented_site2_shop2: - rent_site2 + supply_site2_shop2 <= 0
rented_site2_shop3: - rent_site2 + supply_site2_shop3 <= 0
rented_site2_shop4: - rent_site2 + supply_site2_shop4 <= 0
rented_site2_shop5: - rent_site2 + supply_site2_shop5 <= 0
room_site0: - 145 rent_site0 + 38 supply_site0_shop0 + 42 supply_site0_shop1
 + 27 supply_site0_shop2 + 12 supply_site0_shop3 + 11 supply_site0_shop4
 + 33 supply_site0_shop5 <= 0
room_site1: - 125 rent_site1 + 38 supply_site1_shop0 + 42 supply_site1_shop1
 + 27 supply_site1_shop2 + 12 supply_site1_shop3 + 11 supply_site1_shop4
 + 33 supply_site1_shop5 <= 0
room_site2: - 133 rent_site2 + 38 supply_site2_shop0 + 42 supply_site2_shop1
 + 27 supply_site2_shop2 + 12 supply_site2_shop3 + 11 supply_site2_shop4
 + 33 supply_site2_shop5 <= 0
served_shop0: supply_site0_shop0 + supply_site1_shop0 + supply_site2_shop0 = 1
served_shop1: supply_site0_shop1 + supply_site1_shop1 + supply_site2_shop1 = 1
served_shop2: supply_site0_shop2 + supply_site1_shop2 + supply_site2_shop2 = 1
served_shop3: supply_site0_shop3 + supply_site1_shop3 + supply_site2_shop3 = 1
served_shop4: supply_site0_shop4 + supply_site1_shop4 + supply_site2_shop4 = 1
served_shop5: supply_site0_shop5 + supply_site1_shop5 + supply_site2_shop5 = 1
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
